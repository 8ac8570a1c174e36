"""What an API key may do."""

from fastapi import APIRouter

router = APIRouter()
