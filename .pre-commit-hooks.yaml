- id: sublang-check
  name: sublang check
  description: Finds the mistakes in Captain Sonar scenarios, rulesets and packs.
  entry: sublang check --force-exclude
  language: python
  files: (?i)\.sonar$
  # sublang uses all cores itself, and in one run a shared parent's mistake is shown once.
  require_serial: true

- id: sublang-fmt
  name: sublang fmt
  description: Lays .sonar files out in the canonical style.
  entry: sublang fmt --force-exclude
  language: python
  files: (?i)\.sonar$
  require_serial: true
