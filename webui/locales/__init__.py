"""The gettext catalogues of the readers' pages."""
