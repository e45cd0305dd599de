"""The home page: the whole idea in one film, and the book's figures, checked."""

from pages.kit.lesson import Lesson

from .figures import FIGURES
from .idea import IDEA

LESSON = Lesson("home", IDEA, FIGURES)
