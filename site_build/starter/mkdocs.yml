site_name: $name
site_description: Our rules, our people and the story so far.
theme: material

# Everything in this folder is published as it is. Notes never go here.
docs_dir: public

plugins:
  - compendium:
      notes: $notes
      # Put a # before those that you do not play by. With none, the site suits any game.
      rulesets:
$rulesets
