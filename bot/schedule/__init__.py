"""Turns by the clock: when they fall, the timers that stand for them, and the task that serves those."""
