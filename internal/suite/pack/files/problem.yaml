problem_format_version: 2025-09
type: pass-fail
name: Dungeon Master
uuid: {{uuid}}
credits: The dungeonfuzz authors
source: POJ 2251, UVa 532
limits:
  memory: {{megabytes}}
  time_limit: {{seconds}}
  time_resolution: {{resolution}}
