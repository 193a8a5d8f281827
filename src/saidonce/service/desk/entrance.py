"""Signing in and out, and choosing a password."""

import asyncio
import re
from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response

from saidonce.errors import InputError, Message, NotFoundError, ThrottledError, UnauthorizedError
from saidonce.service.context import Service, TheService
from saidonce.service.desk.pages import go_to, page
from saidonce.service.desk.session import TheViewer, with_session
from saidonce.service.problems import describe
from saidonce.store.accounts import MIN_PASSWORD_LENGTH

Field = Annotated[str, Form()]

# Browsers read "//host" and "/\host" as another site, and drop tabs and line breaks before they do.
_LOCAL_PATH = re.compile(r"/(?![/\\])[!-~]{0,2000}")
_SPENT = Message(
    "This link has been used or has expired. Sign in, or ask whoever runs the desk for a new one."
)

router = APIRouter()


@router.get("/sign-in")
async def sign_in_page(request: Request, then: Annotated[str, Query(alias="next")] = "/") -> Response:
    return page(request, "sign_in.html", name="", next=_local(then), problem="")


@router.post("/sign-in")
async def sign_in(
    request: Request,
    service: TheService,
    name: Field = "",
    password: Field = "",
    then: Annotated[str, Form(alias="next")] = "/",
) -> Response:
    address = request.client.host if request.client else ""
    try:
        session = await service.hashing.run(service.store.accounts.sign_in, name, password, address)
    except (UnauthorizedError, ThrottledError) as error:
        status, _, problem = describe(error)
        return page(
            request, "sign_in.html", status=status, name=name[:64], next=_local(then), problem=problem
        )
    return with_session(go_to(_local(then)), service.settings, session)


@router.post("/sign-out")
def sign_out(viewer: TheViewer, service: TheService) -> Response:
    service.store.accounts.sign_out(viewer.session)
    return with_session(go_to("/sign-in"), service.settings, "")


@router.get("/invitation/{token}")
async def invitation_page(request: Request, token: str, service: TheService) -> Response:
    return await _invitation(request, service, token)


@router.post("/invitation/{token}")
async def accept_invitation(
    request: Request, token: str, service: TheService, password: Field = "", again: Field = ""
) -> Response:
    if password != again:
        return await _invitation(
            request, service, token, Message("The two passwords differ. Type them again.")
        )
    try:
        session = await service.hashing.run(service.store.accounts.accept_invitation, token, password)
    except (InputError, UnauthorizedError) as error:
        return await _invitation(request, service, token, describe(error).message)
    return with_session(go_to("/"), service.settings, session)


async def _invitation(request: Request, service: Service, token: str, problem: str = "") -> Response:
    try:
        invited = await asyncio.to_thread(service.store.accounts.holder, token, "invitation")
    except UnauthorizedError:
        raise NotFoundError(_SPENT) from None
    return page(
        request,
        "invitation.html",
        status=422 if problem else 200,
        name=invited.name,
        shortest=MIN_PASSWORD_LENGTH,
        problem=problem,
    )


def _local(path: str) -> str:
    return path if _LOCAL_PATH.fullmatch(path) else "/"
