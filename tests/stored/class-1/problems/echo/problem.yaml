name: Echo
validation: custom
limits:
  time_limit: 3
