from pages.host import shell

shell.show_question("adding_noise")
