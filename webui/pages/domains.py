"""The pages that make and change domains, all behind one guard, and the files that they share."""

from fastapi import APIRouter, Depends

from readladder.webui.pages import adding, manage, originals, pictures, review, seeding, upkeep
from readladder.webui.security.access import operator_only

GUARDED = (seeding.router, adding.router, manage.router, review.router, upkeep.router)

router = APIRouter()
router.include_router(originals.router)
router.include_router(pictures.router)
for guarded in GUARDED:
    router.include_router(guarded, dependencies=[Depends(operator_only)])
