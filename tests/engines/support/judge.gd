# Loads the resources, and writes down what each would draw. The server build has no renderer, so
# the pixels are put together from the region and the margin as Godot has read them.
extends SceneTree


func describe(texture):
	var page = Image.new()
	page.load(texture.atlas.resource_path)
	var image = Image.new()
	image.create(texture.get_width(), texture.get_height(), false, Image.FORMAT_RGBA8)
	image.blit_rect_mask(page, page, texture.region, texture.margin.position)
	return {"size": [image.get_width(), image.get_height()], "pixels": image.get_data().hex_encode()}


func _init():
	var file = File.new()
	file.open("res://names.json", File.READ)
	var seen = {"sprites": [], "walk": []}
	for name in parse_json(file.get_as_text()):
		seen.sprites.append(describe(load("res://assets/atlas/%s.tres" % name)))
	var frames = load("res://assets/atlas.tres")
	for index in frames.get_frame_count("hero/walk"):
		seen.walk.append(describe(frames.get_frame("hero/walk", index)))
	seen.speed = frames.get_animation_speed("hero/walk")
	file.open("res://seen.json", File.WRITE)
	file.store_string(to_json(seen))
	file.close()
	quit()
