#include "app/bank/bank.h"
#include "app/files.h"
#include "app/lessons/lesson_builder.h"
#include "app/lessons/lesson_file.h"
#include "app/measure/result_file.h"
#include "tests/support/programs.h"
#include "ui/present/slide_pages.h"
#include "ui/print/pdf_file.h"
#include "ui/theme/theme.h"

#include <QPaintEngine>
#include <QRegularExpression>

#include <span>

using namespace testing;
using app::toQt;

namespace {

constexpr std::array kScreens{QSize(1024, 768), QSize(1280, 720), QSize(1920, 1080), QSize(3840, 2160)};

QString squeezed(QString text)
{
    static const QRegularExpression space(R"([\s\x{2028}])");
    return text.remove(space);
}

/// Notes each piece of text that is really drawn.
class Recorder : public QPaintEngine {
public:
    struct Text {
        QString text;
        QRectF box;
        int size;
    };

    Recorder() : QPaintEngine(AllFeatures) {}

    QList<Text> texts;

    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    void updateState(const QPaintEngineState& /*state*/) override {}
    void drawPixmap(const QRectF& /*to*/, const QPixmap& /*pixmap*/, const QRectF& /*from*/) override {}
    void drawPath(const QPainterPath& /*path*/) override {}
    using QPaintEngine::drawPolygon;
    void drawPolygon(const QPointF* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override {}
    [[nodiscard]] Type type() const override { return User; }

    void drawTextItem(const QPointF& baseline, const QTextItem& item) override
    {
        const int size = item.font().pixelSize();
        const QRectF box(baseline.x(), baseline.y() - 0.8 * size, item.width(), size);
        texts << Text{item.text(), painter()->transform().mapRect(box), size};
    }
};

class RecordedScreen : public QPaintDevice {
public:
    explicit RecordedScreen(Recorder* engine) : m_engine(engine) {}

    [[nodiscard]] QPaintEngine* paintEngine() const override { return m_engine; }

protected:
    [[nodiscard]] int metric(PaintDeviceMetric which) const override
    {
        const int ratio = which == PdmDevicePixelRatio ? 1 : static_cast<int>(devicePixelRatioFScale());
        return which >= PdmDevicePixelRatio ? ratio : 96;
    }

private:
    QPaintEngine* m_engine;
};

/// The first text that is too small, off the screen, on top of another, or missing.
QString faultIn(const ui::SlidePages& pages)
{
    const QRectF screen({}, pages.screen());
    QString drawn;
    for (qsizetype page = 0; page < pages.count(); ++page) {
        Recorder recorder;
        RecordedScreen device(&recorder);
        QPainter painter(&device);
        pages.paint(painter, page);
        for (const Recorder::Text& each : std::as_const(recorder.texts)) {
            const auto covers = [&](const Recorder::Text& other) {
                return &other != &each && other.box.intersects(each.box.adjusted(1, 1, -1, -1));
            };
            if (36 * each.size < screen.height() || !screen.contains(each.box) ||
                std::ranges::any_of(recorder.texts, covers)) {
                return "misplaced: " + each.text;
            }
            // The band at the top is on every page.
            drawn += each.box.top() > screen.height() / 16 ? squeezed(each.text) : QString();
        }
    }
    const app::Slide& slide = pages.slide();
    std::vector texts{slide.title, slide.text, slide.exhibit, slide.settings, slide.verdict.headline, slide.afterword};
    for (const app::Choice& choice : slide.choices) {
        texts.insert(texts.end(), {choice.text, choice.why, choice.outcome});
    }
    for (const app::ChartBar& bar : slide.chart.value_or(app::Chart()).bars) {
        texts.insert(texts.end(), {bar.name, bar.figure});
    }
    const auto lost =
        std::ranges::find_if(texts, [&](const std::string& text) { return !drawn.contains(squeezed(toQt(text))); });
    return lost == texts.end() ? QString() : "missing: " + toQt(*lost);
}

QStringList pagesOf(const QString& pdf)
{
    QStringList pages = runProgram("pdftotext", "-raw \"" + pdf + "\" -").out.split('\f');
    pages.removeLast();
    std::ranges::transform(pages, pages.begin(), squeezed);
    return pages;
}

double luminance(const QColor& colour)
{
    const auto linear = [](double value) {
        return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) + 0.0722 * linear(colour.blueF());
}

} // namespace

class SlidesTest : public QObject {
    Q_OBJECT

    app::Library m_library{app::kBuiltInBank};
    Folder m_folder;

private slots:
    void initTestCase() { ui::applyLook({}); }

    void everyQuestionIsWholeOnOnePage()
    {
        for (const app::Entry& entry : m_library.entries()) {
            const app::Step step = app::questionStep(m_library, entry);
            for (const app::Beat beat : app::beatsOf(step)) {
                const app::Slide slide = app::slideOf(step, beat);
                // The reveal is checked where there is least room.
                for (const QSize screen : std::span(kScreens).first(beat.phase == app::Phase::Vote ? 4 : 1)) {
                    const ui::SlidePages pages(slide, screen);
                    QVERIFY2(pages.count() == 1, entry.id.c_str());
                    QCOMPARE(faultIn(pages), "");
                }
            }
        }
    }

    void everyLessonIsWholeAtEverySize()
    {
        for (const QString& file : app::builtInLessonFiles()) {
            app::Lesson lesson = app::loadLesson(file, m_library);
            lesson.steps.push_back(app::measureStep(m_library, app::loadReport(HEADROOM_TEST_DATA "/result-1.json")));
            for (const app::Slide& slide : app::slidesOf(lesson)) {
                for (const QSize screen : kScreens) {
                    const ui::SlidePages pages(slide, screen);
                    QCOMPARE(pages.count(), 1);
                    QCOMPARE(faultIn(pages), "");
                }
                QCOMPARE(faultIn({slide, kScreens[0], -ui::SlidePages::kMostZoom}), "");
                QCOMPARE(faultIn({slide, kScreens[0], ui::SlidePages::kMostZoom}), "");
            }
        }
    }

    void aLiveMeasurementFitsWithItsResult()
    {
        const app::StepState state{.measured = app::loadReport(HEADROOM_TEST_DATA "/result-1.json")};
        for (const QString& file : app::builtInLessonFiles()) {
            for (const app::Step& step : app::loadLesson(file, m_library).steps) {
                if (step.kind == app::StepKind::Measure) {
                    QVERIFY(!step.text.empty());
                    for (const QSize screen : kScreens) {
                        QCOMPARE(ui::SlidePages(app::slideOf(step, {}, state), screen).count(), 1);
                    }
                }
            }
        }
    }

    void whatCannotFitGoesOnToMorePages()
    {
        app::Step step{.kind = app::StepKind::Question};
        step.question.stem = (QString("<b>x</b> vector<int> R&D ").repeated(24) + QString(80, 'W')).toStdString();
        step.question.exhibit = (QString(64, 'x') + '\n').repeated(12).trimmed().toStdString();
        for (int option = 0; option < 9; ++option) {
            step.question.options.push_back({.text = QString("option %1 ").arg(option).repeated(23).toStdString()});
        }
        app::StepState state;
        state.hands = {{{999, 0, 5}, {1, 999}}};
        for (const QSize screen : kScreens) {
            for (int zoom = -2; zoom <= ui::SlidePages::kMostZoom; zoom += 2) {
                const ui::SlidePages pages(app::slideOf(step, {app::Phase::Discuss}), screen, zoom);
                QVERIFY(pages.count() > 1);
                QCOMPARE(faultIn(pages), "");
                QCOMPARE(faultIn({app::slideOf(step, {app::Phase::Compare}, state), screen, zoom}), "");
            }
        }
    }

    void theProjectorsTextMeetsWcagAaa()
    {
        const ui::Tokens& colours = ui::projectorTokens();
        for (const QColor& ink :
             {colours.text, colours.muted, colours.accent, colours.good, colours.bad, colours.warn}) {
            QVERIFY((luminance(colours.inset) + 0.05) / (luminance(ink) + 0.05) >= 7);
        }
    }

    void noQuestionSplitsAcrossPages_data()
    {
        QTest::addColumn<int>("paper");
        QTest::addColumn<QString>("points");
        QTest::newRow("A4") << int{QPageSize::A4} << "595 x 842";
        QTest::newRow("Letter") << int{QPageSize::Letter} << "612 x 792";
    }

    void noQuestionSplitsAcrossPages()
    {
        NEEDS_POPPLER();
        QFETCH(int, paper);
        QFETCH(QString, points);
        app::Entries entries;
        for (std::size_t index = paper % 2; index < 500; index += 5) {
            entries.push_back(&m_library.entries()[index]);
        }
        const app::Lesson lesson = app::lessonOf(m_library, entries, "A hundred");
        const QString path = m_folder.filePath("handout.pdf");
        for (const bool isKey : {false, true}) {
            const auto make = isKey ? app::answerKeyOf : app::worksheetOf;
            ui::saveHandout(path, make(lesson, app::Version::B), static_cast<QPageSize::PageSizeId>(paper));
            VERIFY_CONTAINS(runProgram("pdfinfo", '"' + path + '"').out, points);
            const QStringList pages = pagesOf(path);
            for (const app::Step& step : lesson.steps) {
                const QStringList own = pages.filter(squeezed(toQt(step.question.stem)));
                QVERIFY2(own.size() == 1, step.question.id.c_str());
                QCOMPARE(own.first().contains(squeezed(toQt(step.question.explanation))), isKey);
                for (const app::Option& option : step.question.options) {
                    VERIFY_CONTAINS(own.first(), squeezed(toQt(option.text)));
                    QCOMPARE(own.first().contains(squeezed(toQt(option.why))), isKey);
                }
            }
        }
    }

    void handoutsHaveNoColour()
    {
        NEEDS_POPPLER();
        const QString path = m_folder.filePath("key.pdf");
        ui::saveHandout(path,
                        app::answerKeyOf(app::loadLesson(app::builtInLessonFiles().last(), m_library), app::Version::A),
                        QPageSize::A4);
        QCOMPARE(runProgram("pdftoppm", QString(R"(-r 50 -singlefile "%1" "%1")").arg(path)).status, 0);
        const QImage page(path + ".ppm");
        QVERIFY(!page.isNull() && page.allGray());
        const QStringList pages = pagesOf(path);
        VERIFY_CONTAINS(pages.first(), "GiBoneachGPU");
        QVERIFY2(pages.size() > 1 && pages.last().contains("Trainingmemory"), "a loose page names its lesson");
    }

    void slidesHaveAPageForEachPress()
    {
        NEEDS_POPPLER();
        const QString path = m_folder.filePath("slides.pdf");
        ui::saveSlides(path, app::loadLesson(HEADROOM_TEST_DATA "/lesson-1.lesson", m_library));
        VERIFY_CONTAINS(runProgram("pdfinfo", '"' + path + '"').out, "960 x 540");
        const QStringList pages = pagesOf(path);
        // The title, a note, a question's eight, a prediction's two, a challenge's two and a measurement.
        QCOMPARE(pages.size(), 15);
        VERIFY_CONTAINS(pages.first(), "R&D<b>week</b>1");
        VERIFY_CONTAINS(pages.at(7), "Theanswer");
        QVERIFY(pages.filter("Onlyforthepresenter").isEmpty());
    }
};

QTEST_MAIN(SlidesTest)
#include "slides_test.moc"
