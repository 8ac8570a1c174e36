"""The inbox."""

from fastapi import APIRouter

router = APIRouter()
