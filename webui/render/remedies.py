"""Each remedy in the words of the web app, where the command line would name a command."""

from readladder.core.errors import Problem, Remedy
from readladder.core.messages import message

NOT_READY = message(
    "This subject isn't ready yet. Try again later, or ask whoever runs this server."
)

_CURES = {
    Remedy.REBUILD: "press Rebuild under Manage",
    Remedy.AWAIT_BUILD: "go on with its job, or add some pages",
    Remedy.AWAIT_VECTORS: "wait for the change that is running, or press Rebuild under Manage",
    Remedy.FETCH_MODEL: "fetch it under Manage when there is a network",
    Remedy.INSTALL_RUNTIME: "install onnxruntime, which may take Python 3.11 to 3.13, "
    "and start the server again",
    Remedy.INSTALL_VISUAL_C: "install the latest Microsoft Visual C++ Redistributable, "
    "and start the server again",
    Remedy.CHANGE_LANGUAGE: "leave the language out, since each page is read in its own",
    Remedy.USE_SHIPPED_MODEL: "go back to the shipped model first",
    Remedy.REMOVE_AGAIN: "once that is mended, delete it again",
    Remedy.EXPORT_AGAIN: "make it again",
    Remedy.MAKE_DOMAIN: "there are no subjects yet",
    Remedy.NAME_PAGE: "search for it again",
    Remedy.RENAME_IMPORT: "choose another name",
    Remedy.GIVE_CONTACT: "give one as the contact",
}


def on_screen(problem: Problem, operator: bool = True) -> str:
    if problem.remedy is Remedy.AWAIT_BUILD and not operator:
        return NOT_READY
    return f"{problem.cause}: {_CURES[problem.remedy]}." if problem.remedy else problem.cause
