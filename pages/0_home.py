from pages.host import home, shell

shell.show(home.show)
