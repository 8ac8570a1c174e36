"""Requests that wait for approval."""

from fastapi import APIRouter

router = APIRouter()
