from main import register_checkout

register_checkout()
