"""Making, editing and previewing a study."""
