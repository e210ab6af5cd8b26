packages:
  - packages/*
  - bench
  - simulation
