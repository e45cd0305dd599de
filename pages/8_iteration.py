from pages.host import shell

shell.show_question("iteration")
