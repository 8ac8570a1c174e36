"""The kitchen board."""

from fastapi import APIRouter

router = APIRouter()
