"""Attempts: present a task, mark the answer, absorb it, select the next."""
