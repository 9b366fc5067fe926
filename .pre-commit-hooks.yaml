- id: graphvet
  name: graphvet
  description: Check a knowledge graph's form, and its claims against the code
  entry: graphvet check
  language: python
  files: (^|/)\.(ua|understand-anything)/(knowledge|domain)-graph\.json$
  require_serial: true

- id: graphvet-fix
  name: graphvet fix
  description: Repair a knowledge graph, losing nothing and guessing nothing
  entry: graphvet fix
  language: python
  files: (^|/)\.(ua|understand-anything)/(knowledge|domain)-graph\.json$
  require_serial: true

- id: graphvet-sync
  name: graphvet sync
  description: Bring the knowledge graphs to the commit that was just made
  entry: graphvet post-commit
  language: python
  stages: [post-commit]
  always_run: true
  pass_filenames: false
  verbose: true
