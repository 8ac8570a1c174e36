"""The widget's loader and pages."""

from fastapi import APIRouter

router = APIRouter()
