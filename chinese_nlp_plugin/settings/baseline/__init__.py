"""Findings that a project has accepted, so that only new ones fail a run."""
