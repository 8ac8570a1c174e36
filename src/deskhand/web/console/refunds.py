"""Refunds that wait to be paid."""

from fastapi import APIRouter

router = APIRouter()
