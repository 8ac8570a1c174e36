"""The restaurant's tools."""

from deskhand.skills.restaurant.allergens import check_allergens
from deskhand.skills.restaurant.checkout import place_order
from deskhand.skills.restaurant.filling import update_cart
from deskhand.skills.restaurant.placed import cancel_food_order, food_order_status
from deskhand.skills.restaurant.questions import show_menu

TOOLS = (show_menu, update_cart, place_order, food_order_status, cancel_food_order, check_allergens)
