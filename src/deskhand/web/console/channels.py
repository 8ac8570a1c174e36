"""Whether the assistant is on, off or drafting in each channel."""

from fastapi import APIRouter

router = APIRouter()
