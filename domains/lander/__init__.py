"""Gymnasium's Lunar Lander, with its reward split into features."""
