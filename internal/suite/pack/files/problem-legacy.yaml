name: Dungeon Master
uuid: {{uuid}}
author: The dungeonfuzz authors
source: POJ 2251, UVa 532
validator_flags: case_sensitive
limits:
  memory: {{megabytes}}
  time_multiplier: 2
  time_safety_margin: 1.5
