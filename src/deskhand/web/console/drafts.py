"""Drafts for staff to send."""

from fastapi import APIRouter

router = APIRouter()
