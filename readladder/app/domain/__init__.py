"""Where every command, server and program starts: the settings, and the domains' open builds."""
