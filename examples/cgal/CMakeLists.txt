set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE ON)
set(CGAL_DATA_DIR .)
find_package(CGAL REQUIRED)

add_executable(surface_mesh surface_mesh.cpp)
target_link_libraries(surface_mesh PRIVATE cleave::kernel CGAL::CGAL)
