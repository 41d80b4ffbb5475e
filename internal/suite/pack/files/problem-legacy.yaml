name: Dungeon Master
uuid: $UUID
author: The dungeonfuzz authors
source: POJ 2251, UVa 532
validator_flags: case_sensitive
limits:
  memory: 512
