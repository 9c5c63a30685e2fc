"""Study files, their frozen versions and their prepared materials."""
