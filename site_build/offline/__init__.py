"""Makes a built site an app that installs on a phone and works with no connection."""
