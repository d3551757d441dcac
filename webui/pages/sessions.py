"""The operator signs in by typing the token, and out again."""

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import PlainTextResponse, RedirectResponse

from readladder.webui.render.templating import render
from readladder.webui.security.access import (
    OWN_PATH,
    Form,
    OperatorForm,
    form_key,
    is_token,
    operator_only,
    sign_in,
    sign_out,
    text_of,
)
from readladder.webui.site import ThisSite

router = APIRouter()


@router.post("/sign-in")
def enter(request: Request, site: ThisSite, form: Form) -> Response:
    token, back = text_of(form, "token"), text_of(form, "back")
    if not (is_token(site, token) or is_token(site, token.partition("token=")[2])):  # or the link
        return render(request, "sign_in", 403, wrong=True, back=back)
    response = RedirectResponse(back if OWN_PATH.fullmatch(back) else "/domains", 303)
    sign_in(request, response)
    return response


@router.get("/form-key", dependencies=[Depends(operator_only)])
def current_key(request: Request) -> Response:
    """For the script, which asks before it sends a form that an earlier session may have opened."""
    return PlainTextResponse(form_key(request))


@router.post("/sign-out")
def leave(request: Request, form: OperatorForm) -> Response:
    response = RedirectResponse("/", 303)
    sign_out(request, response)
    return response
