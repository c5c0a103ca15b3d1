#pragma once

#include "app/exchange/reading.h"
#include "app/lessons/handout.h"

#include <QPageSize>

// They may run on any thread, once the fonts are loaded. Each throws a std::runtime_error that names the file.
namespace ui {

/// In black and grey. A passage splits only if it is taller than a page even in the smallest text.
void saveHandout(
    const QString& path, const app::Handout& handout, QPageSize::PageSizeId paper,
    const app::Progress& progress = [](double) {});

/// 16:9, as the audience would see them.
void saveSlides(const QString& path, const app::Lesson& lesson, const app::Progress& progress = [](double) {});

} // namespace ui
