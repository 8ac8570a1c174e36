"""What a customer's browser or application may do."""

from fastapi import APIRouter

router = APIRouter()
