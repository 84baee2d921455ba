#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace cleave {

/// The work that merging did, by case. docs/architecture.md explains the cases.
struct MergeStatistics {
  std::uint64_t face_plane_nodes = 0;    ///< Tree nodes made by expanding pending subtrees.
  std::uint64_t oblique_partitions = 0;  ///< Steps of partitioning a tree by a face's plane.
  std::uint64_t pending_merges = 0;      ///< Contested cells merged without being expanded.
};

/// How a costly call runs. Nothing here changes the set of points that it returns.
///
/// A call that is cancelled or runs out of memory throws Error and leaves its operands usable.
struct Context {
  /// The most threads to use; 0 means one for each core. Output is the same for any number.
  int threads = 0;

  /// Expands contested cells into face-plane trees and merges those node by node. It is slower,
  /// and serves as a second opinion.
  bool full_tree = false;

  /// Told the finished part of the call, rising from 0 to 1. It may be called from any of the
  /// call's threads, but from one at a time.
  std::function<void(double)> progress = {};

  /// Once this is true, the call throws ErrorCode::cancelled. A signal handler may set it.
  const std::atomic<bool>* cancel = nullptr;

  /// The most bytes that the call may hold beyond its operands; 0 means no limit. Past it, the call
  /// throws ErrorCode::limit_exceeded.
  std::size_t memory_limit = 0;

  /// If set, each boolean adds its work to this. Calls that run at once need one each.
  MergeStatistics* statistics = nullptr;
};

}  // namespace cleave
