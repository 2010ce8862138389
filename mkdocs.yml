site_name: Campaign Compendium
site_description: House rules, calculators that show their working, and the story so far. Made for the phone beside your dice.
theme: material

# Everything in this folder is published as it is. Notes never go here.
docs_dir: public

plugins:
  - compendium:
      notes: docs
      strict_line_breaks: true
      secrets_are_examples: true
