"""The restaurant's tools."""

from deskhand.skills.restaurant.ordering import place_order, update_cart
from deskhand.skills.restaurant.placed import cancel_food_order, food_order_status
from deskhand.skills.restaurant.questions import check_allergens, show_menu

TOOLS = (show_menu, update_cart, place_order, food_order_status, cancel_food_order, check_allergens)
