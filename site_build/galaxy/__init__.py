"""A campaign's worlds and lanes: reading them, importing fans' lists, and their pages."""
