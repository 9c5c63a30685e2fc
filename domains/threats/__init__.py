"""An aircraft with a limited turn crosses a map of waypoints and threat zones (after Shah et al. 2018)."""
