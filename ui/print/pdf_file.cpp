#include "ui/print/pdf_file.h"

#include "app/files.h"
#include "ui/charts/drawing.h"
#include "ui/present/slide_pages.h"
#include "ui/present/slide_strips.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QPdfWriter>

namespace ui {
namespace {

using app::toQt;

// A handout is drawn at 4 pixels to the point.
constexpr int kDotsPerInch = 288;
constexpr int kTextSize = 40;
constexpr int kLeastTextSize = 32;
constexpr double kMargin = 0.7 * kDotsPerInch;

QString tr(const char* text)
{
    return QCoreApplication::translate("Handout", text);
}

void writePdf(const QString& path, const std::string& title, const QPageLayout& layout, int dotsPerInch,
              const std::function<void(QPdfWriter&, QPainter&)>& draw)
{
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&bytes);
    pdf.setCreator("Headroom");
    pdf.setTitle(toQt(title));
    pdf.setResolution(dotsPerInch);
    pdf.setPageLayout(layout);
    QPainter painter(&pdf);
    draw(pdf, painter);
    painter.end();
    app::writeText(path, bytes.data().toStdString());
}

double shareOf(std::ptrdiff_t done, std::ptrdiff_t total)
{
    return static_cast<double>(done) / static_cast<double>(total);
}

Strip rule(double height, const Style& style)
{
    return {height, [=](QPainter& painter, double) {
                painter.fillRect(QRectF(0, height - 2, style.width, 2), style.colours->faint);
            }};
}

Strips headingStrips(const app::Handout& handout, const Style& style)
{
    const QColor ink = style.colours->text;
    Strips strips = textStrips(toQt(handout.title), style.font(1.8, true), ink, 0, style.width) +
                    textStrips(toQt(handout.subtitle), style.font(1.1), ink, 0, style.width);
    if (handout.asksForName) {
        strips << style.gap(1.2) << textStrips(tr("Name"), style.font(), ink, 0, style.width);
    }
    return strips << rule(0.3 * style.size, style);
}

Strips passageStrips(const app::HandoutPart& passage, Style style, double pageHeight)
{
    for (;; --style.size) {
        Strips strips = slideStrips(passage.content, style);
        for (int line = 0; line < passage.blankLines; ++line) {
            strips << rule(2.2 * style.size, style);
        }
        if (heightOf(strips) <= pageHeight || style.size == style.least) {
            return together(strips);
        }
    }
}

} // namespace

void saveHandout(const QString& path, const app::Handout& handout, QPageSize::PageSizeId paper,
                 const app::Progress& progress)
{
    const QPageLayout layout(QPageSize(paper), QPageLayout::Portrait, {});
    const QRectF body =
        QRectF(layout.fullRectPixels(kDotsPerInch)) - QMarginsF(kMargin, kMargin, kMargin, 1.2 * kMargin);
    const Style style{&paperTokens(), body.width(), kTextSize, kLeastTextSize, true};
    Strips strips = headingStrips(handout, style);
    for (const app::HandoutPart& passage : handout.passages) {
        // Laying out and drawing are each half of the work.
        progress(shareOf(&passage - handout.passages.data(), 2 * std::ssize(handout.passages)));
        strips << style.gap(1.8) << passageStrips(passage, style, body.height());
    }
    const QList<Strips> pages = paginate(strips, body.height());
    writePdf(path, handout.title, layout, kDotsPerInch, [&](QPdfWriter& pdf, QPainter& painter) {
        for (qsizetype page = 0; page < pages.size(); ++page) {
            progress(0.5 + shareOf(page, 2 * pages.size()));
            if (page > 0) {
                pdf.newPage();
            }
            paintStrips(painter, pages[page], body.topLeft());
            painter.setFont(style.smallFont());
            const QString footer = tr("%1 · page %2 of %3").arg(toQt(handout.subtitle)).arg(page + 1).arg(pages.size());
            drawText(painter, footer, body.bottomRight() + QPointF(0, 0.4 * kMargin), Qt::AlignRight,
                     style.colours->muted);
            const QString title = painter.fontMetrics().elidedText(toQt(handout.title).simplified(), Qt::ElideRight,
                                                                   qRound(body.width() / 2));
            drawText(painter, title, body.bottomLeft() + QPointF(0, 0.4 * kMargin), Qt::AlignLeft,
                     style.colours->muted);
        }
    });
}

void saveSlides(const QString& path, const app::Lesson& lesson, const app::Progress& progress)
{
    constexpr QSize kScreen(1920, 1080);
    const QPageLayout layout(QPageSize(kScreen / 2, {}, QPageSize::ExactMatch), QPageLayout::Portrait, {});
    writePdf(path, lesson.title, layout, 2 * 72, [&](QPdfWriter& pdf, QPainter& painter) {
        bool first = true;
        const std::vector<app::Slide> slides = app::slidesOf(lesson);
        for (const app::Slide& slide : slides) {
            progress(shareOf(&slide - slides.data(), std::ssize(slides)));
            const SlidePages pages(slide, kScreen);
            for (qsizetype page = 0; page < pages.count(); ++page) {
                if (!std::exchange(first, false)) {
                    pdf.newPage();
                }
                pages.paint(painter, page);
            }
        }
    });
}

} // namespace ui
