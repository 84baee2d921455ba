include(find_cgal.cmake)

add_executable(surface_mesh surface_mesh.cpp)
target_link_libraries(surface_mesh PRIVATE cleave::kernel CGAL::CGAL)
