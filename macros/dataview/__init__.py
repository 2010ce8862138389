"""The part of Dataview's query language that a campaign needs, run when the site is built."""
