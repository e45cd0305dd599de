from pages.host import shell

shell.show_question("what_fades")
