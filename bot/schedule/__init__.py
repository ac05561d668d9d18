"""Scheduled turns: when they fall, their timers, and the task that runs the timers."""
