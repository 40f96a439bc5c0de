# Against an installed murmur: cmake -S examples -B game -DCMAKE_PREFIX_PATH=PREFIX && cmake --build game
cmake_minimum_required(VERSION 3.16)
project(game LANGUAGES C)

find_package(murmur 0.2 REQUIRED)
add_executable(game game.c)
target_link_libraries(game PRIVATE murmur::murmur)
