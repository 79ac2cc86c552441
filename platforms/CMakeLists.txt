dh_folder_library(gltf gltf dh_scene)
dh_folder_library(digitalheaven digitalheaven dh_gltf)

dh_folder_library(source_formats source/formats dh_archive dh_geometry dh_image)
dh_folder_library(source_mount source/mount dh_source_formats dh_store)
dh_folder_library(source_import source/import dh_source_mount dh_scene)
dh_folder_library(source_sample source/sample dh_source_formats dh_store)
