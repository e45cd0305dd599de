from pages.host import shell
from pages.lessons import home

shell.show(home.show)
