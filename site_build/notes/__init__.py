"""From a folder of notes to finished pages, with the secrets left out. Start at `notebook`."""
