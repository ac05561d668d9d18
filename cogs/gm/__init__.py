"""The `/gm` commands. Every reply is ephemeral, since others can read the options of a public one."""
