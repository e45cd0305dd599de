from pages.host import shell

shell.show_question("normal_tangent")
