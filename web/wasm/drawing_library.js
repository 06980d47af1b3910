// All that draw_sprites needs of the host.
addToLibrary({ host_is_windows: () => false });
