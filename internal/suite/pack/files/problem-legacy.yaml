name: {{yaml name}}
uuid: {{uuid}}
author: The dungeonfuzz authors
{{source}}validator_flags: case_sensitive
limits:
  memory: {{megabytes}}
  time_multiplier: 2
  time_safety_margin: 1.5
