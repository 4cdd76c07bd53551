"""Recipes, runs and model folders."""
