"""Questions that found no answer."""

from fastapi import APIRouter

router = APIRouter()
